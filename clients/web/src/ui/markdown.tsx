import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import { type ComponentChildren, h } from "preact";

const drawAll = (tokens: Token[]): ComponentChildren => tokens.map((token) => draw(token as MarkedToken));

const row = (cells: Tokens.TableCell[]) => (
  <tr>{cells.map(({ header, tokens }) => h(header ? "th" : "td", null, drawAll(tokens)))}</tr>
);

function draw(token: MarkedToken): ComponentChildren {
  switch (token.type) {
    case "heading":
      return h(`h${token.depth}`, null, drawAll(token.tokens));
    case "paragraph":
      return <p>{drawAll(token.tokens)}</p>;
    case "blockquote":
    case "strong":
    case "em":
    case "del":
      return h(token.type, null, drawAll(token.tokens));
    case "br":
    case "hr":
      return h(token.type, null);
    case "code":
      return <pre>{token.text}</pre>;
    case "codespan":
      return <code>{token.text}</code>;
    case "list": {
      const items = token.items.map(({ tokens }) => <li>{drawAll(tokens)}</li>);
      return token.ordered ? <ol start={Number(token.start)}>{items}</ol> : <ul>{items}</ul>;
    }
    case "table":
      return (
        <table>
          <thead>{row(token.header)}</thead>
          <tbody>{token.rows.map(row)}</tbody>
        </table>
      );
    case "link":
      // A link to a neighbouring file would lead nowhere in the browser.
      return token.href.startsWith("https://") ? (
        <a href={token.href}>{drawAll(token.tokens)}</a>
      ) : (
        drawAll(token.tokens)
      );
    case "text":
      // A browser would show a line break within Japanese text as a space.
      return token.tokens ? drawAll(token.tokens) : token.text.replace(/(?<=[\u3000-\uffef])\n */g, "");
    default:
      return "text" in token ? token.text : undefined;
  }
}

/** Builds elements and never parses HTML, so any markup in the text stays text. A picture shows as its description. */
export function Markdown({ text }: { text: string }) {
  return <>{drawAll(Lexer.lex(text))}</>;
}
