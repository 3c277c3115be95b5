import { registerSW } from 'virtual:pwa-register'
import { showToast } from './ui/toast.tsx'

/** Installs the service worker. A new version waits for the reader's word, so that the page never changes under them. */
export function keepAppOffline(): void {
  const update = registerSW({
    onNeedRefresh: () =>
      showToast({
        text: 'A new version of Stet is ready. Your marks and drafts are kept.',
        action: { label: 'Update', run: () => void update() },
        stays: true,
      }),
  })
}
