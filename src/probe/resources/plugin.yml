name: Probe
version: '1'
main: org.utilityagent.probe.ProbePlugin
api-version: '1.21.4'
softdepend: [UtilityAgent]
commands:
  probe: {}
