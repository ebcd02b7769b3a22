import { domainToASCII } from "node:url";
import type { Format } from "ajv";
import { fullFormats } from "ajv-formats/dist/formats.js";

/** An international format holds where the text, spelt in ASCII, has the plain one. */
function international(plain: Format, toAscii: (text: string) => string): Format {
  return (text) =>
    plain instanceof RegExp ? plain.test(toAscii(text)) : (plain as (text: string) => boolean)(toAscii(text));
}

const escaped = (text: string): string => text.replace(/[^\0-\x9f]/g, "%C0");

export const FORMATS: Record<string, Format> = {
  ...fullFormats,
  iri: international(fullFormats.uri, escaped),
  "iri-reference": international(fullFormats["uri-reference"], escaped),
  "idn-hostname": international(fullFormats.hostname, (text) =>
    /[/?#\\]/.test(text) ? "" : domainToASCII(text),
  ),
  "idn-email": international(fullFormats.email, (text) => text.replace(/[\p{L}\p{M}\p{N}]/gu, "x")),
};
