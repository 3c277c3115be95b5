import { registerSW } from 'virtual:pwa-register'
import { createSignal } from 'solid-js'
import { showToast } from './ui/toast.tsx'

const [isCopyingApp, setCopyingApp] = createSignal(false)

/** True until the app itself would load without the hub. Always false where the browser cannot keep it. */
export { isCopyingApp }

/** Installs the service worker. A new version waits for the reader's word, so that the page never changes under them. */
export function keepAppOffline(): void {
  const update = registerSW({
    onRegisteredSW(_url, registration) {
      if (!registration) return
      setCopyingApp(true)
      void navigator.serviceWorker.ready.then(() => setCopyingApp(false))
      // A room can stay open for days, and the browser itself looks only when a page loads.
      window.addEventListener('focus', () => registration.update().catch(() => {}))
    },
    onNeedRefresh: () =>
      showToast({
        text: 'A new version of Stet is ready. Your marks and drafts are kept.',
        action: { label: 'Update', run: () => void update() },
        stays: true,
      }),
  })
}

/** A copy that was cut off is given up by the browser, and has to be started again. */
export function resumeCopyingApp(): void {
  if (!navigator.serviceWorker?.controller) navigator.serviceWorker?.register('/sw.js').catch(() => {})
}
