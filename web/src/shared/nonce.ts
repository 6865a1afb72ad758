/** The content security policy lets a library add a style element only if it carries this. */
export const nonce = document.querySelector<HTMLMetaElement>('meta[property=csp-nonce]')?.nonce ?? ''
