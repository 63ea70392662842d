main: main.py
plugin-depend: [UtilityAgent]
