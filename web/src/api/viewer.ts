// A document serves one viewer. When that changes, a new document replaces it, so nothing that was
// read or typed outlives its user.
import { paths } from '@/shared/paths'

const storageOwner = 'purser-viewer'

/** Carries the ID of each new document's viewer to the other tabs, which share its cookie. */
export const tabs = new BroadcastChannel('purser-viewer')

let bound = ''
let leaving: Promise<never> | undefined

/** Empty until the server has said who the viewer is. */
export function viewerId() {
  return bound
}

/** Loads a new document, by default at this address. It never resolves, so that this one does no more. */
export function startOver(url?: string) {
  leaving ??= new Promise<never>(() => (url ? location.replace(url) : location.reload()))
  return leaving
}

/** Takes in who the server says the viewer is. */
export async function follow({ id, anonymous }: { id: string; anonymous: boolean }) {
  if (sessionStorage.getItem(storageOwner) !== id) {
    sessionStorage.clear()
    sessionStorage.setItem(storageOwner, id)
  }
  if (!bound) {
    bound = id
    tabs.postMessage(id)
  } else if (id !== bound) {
    const { pathname, search } = location
    await startOver(anonymous && pathname !== paths.signIn() ? `${paths.signIn(pathname + search)}&ended` : undefined)
  }
}

// Going back can bring a document out of the browser's memory, long after its viewer has left.
addEventListener('pageshow', ({ persisted }) => persisted && location.reload())
