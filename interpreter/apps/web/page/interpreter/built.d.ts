// What the build supplies.

declare module 'virtual:simrun.wasm.gz' {
  const base64: string;
  export default base64;
}

declare module 'virtual:licences' {
  const text: string;
  export default text;
}

declare module '#glue' {
  const glue: import('./module').Glue;
  export default glue;
}
