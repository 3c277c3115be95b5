// Runs in each page before the page's own scripts.
;(() => {
  function isOnScreen(element) {
    const { top, bottom, height } = element.getBoundingClientRect()
    return height > 0 && bottom > 0 && top < innerHeight
  }

  function shows(selector, text) {
    for (const element of document.querySelectorAll(selector)) {
      const content = element.textContent
      if (content.trim() && content.includes(text) && isOnScreen(element)) return true
    }
    return false
  }

  /** A message posted during a frame is handled once that frame's style, layout and paint are done. */
  function endOfFrame() {
    const { port1, port2 } = new MessageChannel()
    port2.postMessage(null)
    return new Promise((resolve) => {
      port1.onmessage = resolve
    })
  }

  async function painted(selector, text = '') {
    do await new Promise(requestAnimationFrame)
    while (!shows(selector, text))
    await endOfFrame()
    return { at: Date.now(), sinceLoad: performance.now() }
  }

  const causes = new EventTarget()
  const announce = (type, at) => causes.dispatchEvent(new CustomEvent(type, { detail: at }))
  addEventListener('keydown', ({ key, timeStamp }) => key !== 'Shift' && announce('key', timeStamp), true)
  globalThis.WebSocket = class extends WebSocket {
    constructor(...parameters) {
      super(...parameters)
      // Type 0 carries changes to a document. The rest is presence and receipts.
      this.addEventListener('message', ({ data, timeStamp }) => {
        if (new Uint8Array(data)[0] === 0) announce('update', timeStamp)
      })
    }
  }

  const peaks = { elements: 0, taskMillis: 0 }

  globalThis.probe = {
    shows,
    painted,

    /** Sets `reaction` to the milliseconds from the next `cause` until the text is painted. Marks both in a trace. */
    expect(cause, selector, text) {
      this.reaction = new Promise((resolve) => {
        const follow = async ({ detail: causedAt }) => {
          performance.mark('probe:cause')
          const { sinceLoad } = await painted(selector, text)
          performance.mark('probe:painted')
          resolve(sinceLoad - causedAt)
        }
        causes.addEventListener(cause, follow, { once: true })
      })
    },

    watchPeaks() {
      const elements = document.getElementsByTagName('*')
      const count = () => {
        peaks.elements = Math.max(peaks.elements, elements.length)
      }
      new MutationObserver(count).observe(document, { childList: true, subtree: true })
      new PerformanceObserver((tasks) => {
        peaks.taskMillis = Math.max(peaks.taskMillis, ...tasks.getEntries().map(({ duration }) => duration))
      }).observe({ type: 'longtask' })
    },

    /** The peaks since the last call. Chromium reports no task under 50 ms. */
    takePeaks() {
      const taken = { ...peaks }
      Object.assign(peaks, { elements: document.getElementsByTagName('*').length, taskMillis: 0 })
      return taken
    },
  }
})()
