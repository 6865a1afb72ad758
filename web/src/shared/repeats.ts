// Not every phone counts taps, so these say when two are a double tap.
const tapMilliseconds = 400
const tapPixels = 24

/** What it is harmless, and usual, to click several times in a row: a field, or the way through a list's pages. */
const repeatable = 'input, select, textarea, summary, nav button'

function controlOf({ target }: Event) {
  if (!(target instanceof Element)) return null
  return target.closest('label')?.control ?? target.closest(repeatable)
}

function drop(event: Event) {
  event.preventDefault()
  event.stopImmediatePropagation()
}

/**
 * Makes a double click, or an Enter that is held down, act once. By the second click the first may have
 * finished, or have put another control under the pointer, so no single control can guard against it.
 */
export function ignoreRepeats() {
  let previous: { click: MouseEvent; control: Element | null } | undefined
  let touching = false
  const isSecondTap = (click: MouseEvent, first: MouseEvent) =>
    touching &&
    click.timeStamp - first.timeStamp < tapMilliseconds &&
    Math.hypot(click.clientX - first.clientX, click.clientY - first.clientY) < tapPixels

  function notePointer({ pointerType }: PointerEvent) {
    touching = pointerType === 'touch'
  }
  function checkClick(click: MouseEvent) {
    // The keyboard makes clicks too, which have no count.
    if (click.detail === 0) return
    const control = controlOf(click)
    const repeated = previous && (click.detail > 1 || isSecondTap(click, previous.click))
    if (repeated && !(control && control === previous?.control)) drop(click)
    else previous = { click, control }
  }
  function checkKey(key: KeyboardEvent) {
    const addsLine = key.target instanceof HTMLTextAreaElement && !key.ctrlKey && !key.metaKey
    if (key.repeat && key.key === 'Enter' && !addsLine) drop(key)
  }
  addEventListener('pointerdown', notePointer, true)
  addEventListener('click', checkClick, true)
  addEventListener('keydown', checkKey, true)
}
