/** An address as it may be stored: its credentials and its query may be secrets. */
export function publicUrl(url: string | undefined): string | undefined {
  return url?.replace(/\/\/[^/]*@/, "//").replace(/\?.*/s, "");
}
