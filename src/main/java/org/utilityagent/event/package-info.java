/** The Bukkit events by which other plugins hear of a day, and can cancel it. */
package org.utilityagent.event;
