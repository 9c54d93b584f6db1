// ==UserScript==
// @name         Send to refute
// @namespace    refute
// @description  Hands the open problem's statement to `refute listen`.
// @version      1
// @license      MIT
// @match        https://atcoder.jp/contests/*/tasks/*
// @match        https://*.codeforces.com/*/problem/*
// @match        https://cses.fi/*/task/*
// @match        https://www.acmicpc.net/problem/*
// @connect      127.0.0.1
// @grant        GM_xmlhttpRequest
// @noframes
// ==/UserScript==

(() => {
  "use strict";

  const port = 10043;

  /** The page's title and its statement, without forms and the like, which may hold secrets. */
  function statementPage() {
    const container = ["#task-statement", ".problem-statement", "#problem-body", ".content"]
      .map((selector) => document.querySelector(selector))
      .find((found) => found !== null);
    // AtCoder and Baekjoon state the limits just outside the statement.
    const part = container?.id ? (container.closest(".row") ?? container.parentElement) : container;
    const copy = document.implementation.createHTMLDocument(document.title);
    copy.body.append(copy.importNode(part ?? document.body, true));
    copy
      .querySelectorAll('form, iframe, input, style, script:not([type^="math/tex"])')
      .forEach((element) => element.remove());
    return `<!DOCTYPE html>${copy.documentElement.outerHTML}`;
  }

  const button = document.createElement("button");
  button.textContent = "Send to refute";
  button.style.cssText = "position: fixed; right: 1em; bottom: 1em; z-index: 9999; padding: 0.5em";

  button.addEventListener("click", (event) => {
    // A script of the page can fake a click, but not a trusted one.
    if (!event.isTrusted) {
      return;
    }
    // The request comes from the extension. The listener refuses any from a page.
    GM_xmlhttpRequest({
      method: "POST",
      url: `http://127.0.0.1:${port}/`,
      headers: { "Content-Type": "application/json" },
      data: JSON.stringify({ url: location.href, html: statementPage() }),
      onload: ({ status, responseText }) => {
        button.textContent = status === 200 ? "Sent to refute" : `Refused: ${responseText}`;
      },
      onerror: () => {
        button.textContent = "Run `refute listen`, then click again";
      },
    });
  });
  document.body.append(button);
})();
