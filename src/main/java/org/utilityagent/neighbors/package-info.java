/** Other plugins. Each has one class, which alone names its types and is loaded only if that plugin is installed. */
package org.utilityagent.neighbors;
