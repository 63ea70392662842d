/** The threads, the clock and the queue between the agent and the server. */
package org.utilityagent.host;
