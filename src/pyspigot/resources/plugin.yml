name: PySpigot
version: '0'
main: org.utilityagent.pyspigot.HarnessPlugin
api-version: '1.21.4'
commands:
  pyspigot: {}
