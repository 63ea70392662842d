/** Reads and edits a village's box. Every Bukkit call about a world is here. */
package org.utilityagent.world;
