name: UtilityAgent
version: '${version}'
main: org.utilityagent.UtilityAgentPlugin
api-version: '1.21.4'
description: A language model looks after a village, one action each dawn. Settings are in plugins/UtilityAgent/config.yml.
commands:
  utilityagent:
    description: Start, stop and watch the village agent. Settings are in plugins/UtilityAgent/config.yml.
    usage: /utilityagent help
    permission: utilityagent.admin
permissions:
  utilityagent.admin:
    description: Use /utilityagent, and hear what the agent did each day.
    default: op
