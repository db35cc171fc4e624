"""Every call through the Chrome DevTools Protocol. No module outside this package makes one."""
