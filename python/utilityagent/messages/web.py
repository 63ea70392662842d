"""What is said about the live page: in chat, and to a browser that is refused."""

from __future__ import absolute_import, division, print_function, unicode_literals

# In chat
IS_OFF = (
    "The live page is off. To turn it on, add this line to plugins/UtilityAgent/config.yml, or change it under web:"
    "\nweb.enabled: true"
    "\nThen type /utilityagent web again. If your host opens no ports, /utilityagent report writes the page as a file."
)
LISTENING = "The live page listens on %s, port %d. For a link, type /utilityagent web"
CANNOT_LISTEN = "The live page cannot listen on %s, port %d. %s Change web.address or web.port."
CLOSED = "The live page is off, and its links have ended."
YOUR_LINK = "This link acts as you for %d hours, so keep it to yourself:"
ONLY_HERE = "It opens only on the server's own machine, or through a tunnel. For more, set web.address or web.url."
NAME_THE_SERVER = "From another machine, put the server's IP address into it, or set web.url."
UNENCRYPTED = "It is not encrypted. Beyond your own network, put an HTTPS proxy in front, and set web.url."
REVOKED = "Ended %s of yours."
ALL_REVOKED = "Ended everybody's links: %s in all."
CLICKED = "UtilityAgent: %s used the live page: /utilityagent %s"
WRITING = "Writing the page for %s."
WRITTEN = "Wrote plugins/UtilityAgent/%s (%s MB). Download it, and open it in any browser."

# To a browser
NO_LINK = "This page needs a link that has not expired. Type /ua web in the game or the console."
PERMISSION_LOST = "You no longer have the permission %s."
MUST_BE_ONLINE = "This link works only while %s is in the game, because they are not an operator."
OTHER_HOST = "The page is not served under that host name. Set web.url to the address that you use."
OTHER_SITE = "Requests from other sites are refused. If this is your own proxy, set web.url to its address."
TOO_LARGE = "That request is too large."
TOO_OFTEN = "That is too many requests. Try again in a moment."
BUSY = "The server is busy reading journals. Try again in a moment."
NOT_FOUND = "There is nothing at that address."
WRONG_METHOD = "That address does not take that method."
BAD_CLICK = "That is not one of the page's verbs."
