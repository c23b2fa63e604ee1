import { useState } from "preact/hooks";
import { t } from "../language";
import { Button } from "./controls";
import { useLoad } from "./hooks";

/** Loads a first page, and gives a button that adds the next. */
export function usePages<Page extends { nextPageToken: string }>(fetchPage: (pageToken: string) => Promise<Page>) {
  const [earlier, setEarlier] = useState<Page[]>([]);
  const { value: pages, error } = useLoad(
    async () => [...earlier, await fetchPage(earlier.at(-1)?.nextPageToken ?? "")],
    [earlier],
  );
  const more = pages?.at(-1)?.nextPageToken && <Button onClick={() => setEarlier(pages)}>{t().common.showMore}</Button>;
  return { pages, error, more };
}
