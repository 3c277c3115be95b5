const CHECK_EVERY_MS = 200

/**
 * npm passes SIGTERM to the shell that runs a script, and some shells, such as Debian's, die without passing it
 * on. So the loss of the parent is taken for that signal.
 * @returns {void}
 */
export function stopWithParent() {
  const parent = process.ppid
  const timer = setInterval(() => {
    if (process.ppid === parent) return
    clearInterval(timer)
    process.kill(process.pid, 'SIGTERM')
  }, CHECK_EVERY_MS).unref()
}
