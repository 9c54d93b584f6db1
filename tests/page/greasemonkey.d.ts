// The part of a userscript manager's interface that refute.user.js uses.
declare function GM_xmlhttpRequest(request: {
  method: string;
  url: string;
  headers: Record<string, string>;
  data: string;
  onload: (response: { status: number; responseText: string }) => void;
  onerror: () => void;
}): void;
