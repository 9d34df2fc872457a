/** Hands a file to the browser to save. */
export function download(name: string, content: string | Uint8Array, type = 'application/octet-stream'): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([content as BlobPart], { type }));
  link.download = name;
  link.click();
  // Some browsers read the address only after their dialog.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** "bank" for "lab 2/bank.gps". */
export const stemOf = (name: string) => name.replace(/^.*\//, '').replace(/\.[^.]*$/, '');
