// esbuild gathers the imported style sheets.
declare module "*.css";
