"""The app in a browser: its page, and the two ways to deliver it."""
