// Preloaded into each server, to report what it uses. Memory is sampled, since Linux starts a child's own record of
// its peak at that of its parent.
let peakBytes = 0
const sample = () => {
  peakBytes = Math.max(peakBytes, process.memoryUsage.rss())
}
setInterval(sample, 100).unref()

process.on('message', () => {
  sample()
  const { user, system } = process.cpuUsage()
  process.send({ cpuMicros: user + system, peakBytes })
})
process.channel.unref()
