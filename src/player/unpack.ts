// Runs the script that a page holds in packed form, in the element before this one: see `packedScript`.
// The browser's own `DecompressionStream` would let the page finish loading before its player is there.
import { inflateSync } from 'fflate';

const holder = document.currentScript?.previousElementSibling as Element;
const packed = Uint8Array.from(atob(holder.textContent), (letter) => letter.charCodeAt(0));
const textContent = new TextDecoder().decode(inflateSync(packed));
holder.replaceWith(Object.assign(document.createElement('script'), { textContent }));
