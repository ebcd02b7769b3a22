import type { VNode } from "preact";
import { useErrorBoundary, useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf, showLocation } from "../../../errors.js";
import type { Detail, Row } from "../data.js";
import { Badge, Copy } from "./atoms.js";
import { CaseBody } from "./case-body.js";
import { linkTo, routeOf } from "./route.js";
import { loadDetail, suiteOf } from "./store.js";

export function CasePane({ row }: { row: Row }): VNode {
  return <Case row={row} key={linkTo(routeOf(row))} />;
}

function Case({ row }: { row: Row }): VNode {
  const [detail, setDetail] = useState<Detail>();
  const [unread, setUnread] = useState<unknown>();
  const [undrawn]: [unknown, unknown] = useErrorBoundary();
  const article = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    article.current?.parentElement?.scrollTo(0, 0);
    loadDetail(row).then(setDetail, setUnread);
  }, [row]);
  const trouble = unread ?? undrawn;
  return (
    <article ref={article}>
      <div class="case-head">
        <h2>{row.id}</h2>
        <Badge kind={row.change} />
        {row.change !== "removed" && row.change !== "regressed" && <Badge kind={row.status} />}
        <Copy label="Copy link" text={location.href.replace(/#.*|$/, linkTo(routeOf(row)))} />
      </div>
      <p class="where">
        <span>{suiteOf(row).name}</span>
        {detail && <code>{showLocation(detail.record)}</code>}
        {row.tags?.map((tag) => (
          <a class="tag" href={linkTo({ tag })}>
            {tag}
          </a>
        ))}
      </p>
      {trouble ? (
        <p class="callout tone-error">This case cannot be shown: {messageOf(trouble)}.</p>
      ) : (
        detail && <CaseBody row={row} detail={detail} />
      )}
    </article>
  );
}
