/** What a player's own screen is sent: chat, books and outlines. Nothing here changes the world. */
package org.utilityagent.players;
