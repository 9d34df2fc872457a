// How much the page will open. The largest real models are below 1 MB, and a model is stored anew at each change.

export const megabyte = 1024 * 1024;
export const maxFileMegabytes = 10;

/** Of all that one drop, folder or zip holds. */
export const maxTotalMegabytes = 50;
export const maxFiles = 500;
