/** What any Jython needs in order to attach the agent. */
package org.utilityagent.api;
