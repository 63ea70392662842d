/** The sockets and threads behind the live page. What is served, and to whom, is decided in Python. */
package org.utilityagent.web;
