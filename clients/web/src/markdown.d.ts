/** build.js turns a rules page into HTML. */
declare module "*.md" {
  const html: string;
  export default html;
}
