/** The plugin's entry point and its command. It starts Jython, and leaves all policy to the agent. */
package org.utilityagent;
