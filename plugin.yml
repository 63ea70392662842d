name: UtilityAgent
version: '${version}'
main: org.utilityagent.UtilityAgentPlugin
api-version: '1.21.4'
softdepend: [WorldEdit, WorldGuard, GriefPrevention, Towny, Lands, CoreProtect, PlaceholderAPI]
description: A language model looks after a village, one action each dawn. Settings are in plugins/UtilityAgent/config.yml.
commands:
  utilityagent:
    description: Start, stop and watch the village agent. Settings are in plugins/UtilityAgent/config.yml.
    usage: /utilityagent help
    aliases: [ua]
    # `make format` writes the rest from the verbs. Any one of these shows the command.
    permission: utilityagent.start;utilityagent.adopt;utilityagent.stop;utilityagent.pause;utilityagent.resume;utilityagent.now;utilityagent.remove;utilityagent.status;utilityagent.list;utilityagent.history;utilityagent.preview;utilityagent.show;utilityagent.approve;utilityagent.reject;utilityagent.undo;utilityagent.why;utilityagent.suggest;utilityagent.web;utilityagent.report;utilityagent.petitions;utilityagent.ask;utilityagent.chronicle;utilityagent.reload;utilityagent.doctor;utilityagent.selftest;utilityagent.help
permissions:
  utilityagent.admin:
    description: Use every verb, and hear what the agent did each day.
    default: op
    children:
      utilityagent.notify: true
      utilityagent.news: true
      utilityagent.start: true
      utilityagent.adopt: true
      utilityagent.stop: true
      utilityagent.pause: true
      utilityagent.resume: true
      utilityagent.now: true
      utilityagent.remove: true
      utilityagent.status: true
      utilityagent.list: true
      utilityagent.history: true
      utilityagent.preview: true
      utilityagent.show: true
      utilityagent.approve: true
      utilityagent.reject: true
      utilityagent.undo: true
      utilityagent.why: true
      utilityagent.suggest: true
      utilityagent.web: true
      utilityagent.report: true
      utilityagent.petitions: true
      utilityagent.ask: true
      utilityagent.chronicle: true
      utilityagent.reload: true
      utilityagent.doctor: true
      utilityagent.selftest: true
      utilityagent.help: true
  utilityagent.notify:
    description: Hear what the agent did each day.
    default: op
  utilityagent.news:
    description: Hear a line on each day of a village nearby.
    default: true
  utilityagent.start:
    description: Adopt the village here, and run a day.
    default: op
  utilityagent.adopt:
    description: Take in each village as players come upon it, up to a limit.
    default: op
  utilityagent.stop:
    description: Stop acting, and end any trial.
    default: op
  utilityagent.pause:
    description: Stop acting until you resume.
    default: op
  utilityagent.resume:
    description: Carry on after a pause or a back-off.
    default: op
  utilityagent.now:
    description: Run a day without waiting for dawn.
    default: op
  utilityagent.remove:
    description: Forget a village. What it built stays.
    default: op
  utilityagent.status:
    description: Show what the agent is doing, what it spends, and its last day.
    default: op
  utilityagent.list:
    description: List the villages.
    default: op
  utilityagent.history:
    description: Show the last days, or one in full.
    default: op
  utilityagent.preview:
    description: Plan a day, and run nothing. It works before start too.
    default: op
  utilityagent.show:
    description: Outline the waiting plan in the world, for you alone.
    default: op
  utilityagent.approve:
    description: Run the plan that you were shown.
    default: op
  utilityagent.reject:
    description: Drop the plan that is waiting.
    default: op
  utilityagent.undo:
    description: Take back the last day that changed something, or more.
    default: op
  utilityagent.why:
    description: Show which day and plan changed the block that you look at.
    default: op
  utilityagent.suggest:
    description: Make a wish for the next plan.
    default: op
  utilityagent.web:
    description: Give you a link to the live page, or end your links.
    default: op
  utilityagent.report:
    description: Write the page as one file, which needs no open port.
    default: op
  utilityagent.petitions:
    description: List the players' petitions, or remove some.
    default: op
  utilityagent.ask:
    description: Leave the village's agent a petition.
    default: true
  utilityagent.chronicle:
    description: Read the village's story.
    default: true
  utilityagent.reload:
    description: Read the settings, prompts and extensions again.
    default: op
  utilityagent.doctor:
    description: Check the settings, the model and the server.
    default: op
  utilityagent.selftest:
    description: Prove that the plugin works on this server, in a small empty space.
    default: op
  utilityagent.help:
    description: List the verbs that you may use, or explain one.
    default: op
