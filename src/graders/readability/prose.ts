import { Lexer, type MarkedToken, type Token } from "marked";

/** An address or a piece of code is read as one ordinary word, whatever its length. */
const STAND_IN = "Item";

/** What a reader reads of a Markdown text: its paragraphs, headings, list items and table rows, without code blocks. */
export function passagesOf(markdown: string): string[] {
  return blocks(new Lexer({ gfm: true }).lex(markdown));
}

function blocks(tokens: Token[]): string[] {
  return (tokens as MarkedToken[]).flatMap((token): string[] => {
    switch (token.type) {
      case "list":
        return token.items.flatMap((item) => blocks(item.tokens));
      case "blockquote":
        return blocks(token.tokens);
      case "table":
        return [token.header, ...token.rows].map((row) => row.map((cell) => inline(cell.tokens)).join(" "));
      case "html":
        return token.text.split(/<\/(?:p|li|h\d|tr|div)>/i).map((part) => part.replace(/<[^<>]*>/g, " "));
      case "heading":
      case "paragraph":
      case "text":
        // Verse and bare lists have no full stops. A line that was only wrapped seldom goes on with a capital.
        return inline([token]).split(/\n *(?=[•◦▪‣\p{Lu}])/u);
      default:
        return [];
    }
  });
}

function inline(tokens: Token[]): string {
  const parts = (tokens as MarkedToken[]).map((token): string => {
    if (token.type === "codespan" || (token.type === "link" && !token.raw.startsWith("["))) return STAND_IN;
    if (token.type === "image" || token.type === "html") return " ";
    if (token.type === "br") return "\n";
    if ("tokens" in token && token.tokens) return inline(token.tokens);
    return "text" in token ? token.text : "";
  });
  return parts.join("");
}
