// Runs in the page's own world, as a part of hooks.js. It watches WebSockets and EventSources, and can pause them.
//
// Once a feed has put content on the page, its further messages are held. If it then falls quiet, they were the rest of
// that content, and the page gets them all. If it does not, it is live, and the page stays with what came first.
// A toolbar or a heading is not yet content, and a feed that falls quiet while a spinner shows has more to send.
/// <reference path="library/regions.js" />
(() => {
  // A server may greet and acknowledge this many times before it sends any content.
  const GREETINGS = 3;
  // A status such as "Connected" is smaller, and is no content.
  const LEAST_NEW_TEXT = 20;
  const LEAST_NEW_ELEMENTS = 3;
  const REPLY_MS = 3200;
  // It lies between the usual intervals of live feeds, so that none of them is a close call.
  const QUIET_MS = 750;
  const LIVE_AFTER_MS = 3000;
  // A live feed may begin with its history: at least this many messages, with next to no time between them.
  const LEAST_HISTORY = 20;
  const HISTORY_GAP_MS = 40;
  // A spinner may be there for good, so only this many of a feed's pauses are waited out for it.
  const MOST_PAUSES = 4;
  const RENDER_MS = 200;
  const HOT_RELOAD = /\bhmr\b|vite-ping|livereload|browser-sync/i;

  const now = performance.now.bind(performance);
  const { setTimeout, clearTimeout } = window;
  const feeds = new Map();
  let frozen = false;

  const pageContent = () => ({ elements: document.getElementsByTagName("*").length, text: document.body?.textContent ?? "" });

  // Whether the feed has changed only what surrounds the content, on a page that has room for more.
  function lacksContent(feed) {
    const { amount, isEmpty, isShell } = regions.content();
    // One that keeps changing them is a ticker, and has nothing else to send.
    if (isEmpty) return feed.changedBy.size <= 2 * GREETINGS;
    return isShell && amount < feed.before.amount + LEAST_NEW_TEXT && feed.changedBy.size <= GREETINGS;
  }

  function hasDelivered(feed) {
    if (feed.messages && !feed.delivered) {
      const [before, after] = [feed.before, pageContent()];
      const hasGrown = after.elements >= before.elements + LEAST_NEW_ELEMENTS || after.text.length >= before.text.length + LEAST_NEW_TEXT;
      const last = feed.last ?? before;
      if (after.text !== last.text || after.elements !== last.elements) feed.changedBy.add(feed.messages);
      // Heartbeats change nothing. What a feed draws on a canvas cannot be seen from here.
      const isUpdating = feed.messages > GREETINGS && after.text !== last.text;
      const mayDraw = feed.messages > GREETINGS && document.querySelector("canvas") !== null;
      feed.delivered = mayDraw || ((hasGrown || isUpdating) && !lacksContent(feed));
      feed.last = after;
    }
    return feed.delivered;
  }

  // It is the first listener of each connection, so it can keep a message from all the others.
  function gate(event) {
    const connection = event.target;
    const feed = feeds.get(connection);
    if (!feed || !event.isTrusted || !(event instanceof MessageEvent)) return;
    Object.assign(feed, { lastAt: now(), askedAt: -Infinity });
    if (frozen || feed.paused || (feed.loading && !feed.awaited && hasDelivered(feed))) {
      event.stopImmediatePropagation();
      feed.held.push(event);
    } else {
      feed.before ??= { ...pageContent(), amount: regions.content().amount };
      feed.awaited = false;
      feed.messages++;
    }
    if (feed.loading) watchForEnd(connection, feed);
  }

  function watchForEnd(connection, feed) {
    const end = (count) => {
      if (frozen || !feed.loading || !hasDelivered(feed)) return;
      Object.assign(feed, { loading: false, paused: true });
      feed.rendering = count === Infinity;
      if (feed.rendering) setTimeout(awaitMore, feed.held.length && RENDER_MS, connection, feed);
      passOn(connection, feed, count);
    };
    clearTimeout(feed.timer);
    if (feed.delivered && now() - (feed.deliveredAt ??= now()) > LIVE_AFTER_MS) end(historyLength(feed.held));
    else feed.timer = setTimeout(end, QUIET_MS, Infinity);
  }

  function awaitMore(connection, feed) {
    feed.rendering = false;
    if (frozen || !feed.paused || !regions.showsLoading()) return;
    // A pause between two heartbeats does not count.
    const { text } = pageContent();
    if (text !== feed.textAtPause && ++feed.pauses > MOST_PAUSES) return;
    Object.assign(feed, { loading: true, paused: false, awaited: !feed.held.length, deliveredAt: undefined, textAtPause: text, lastAt: now() });
    passOn(connection, feed);
    if (!feed.awaited) watchForEnd(connection, feed);
  }

  function historyLength(events) {
    const length = events.findIndex((event, at) => at && event.timeStamp - events[at - 1].timeStamp > HISTORY_GAP_MS);
    return length >= LEAST_HISTORY ? length : 0;
  }

  function passOn(connection, feed, count = Infinity) {
    for (const { type, data, origin, lastEventId } of feed.held.splice(0, count)) {
      connection.dispatchEvent(new MessageEvent(type, { data, origin, lastEventId }));
    }
  }

  const { addEventListener } = EventTarget.prototype;
  for (const name of ["WebSocket", "EventSource"]) {
    window[name] = window[name].prototype.constructor = new Proxy(window[name], {
      construct(target, values, kind) {
        const connection = Reflect.construct(target, values, kind);
        if (!HOT_RELOAD.test(`${new URL(connection.url).pathname} ${values[1]}`)) {
          const feed = { loading: true, messages: 0, changedBy: new Set(), pauses: 0, held: [], askedAt: -Infinity, releasedAt: now() };
          feeds.set(connection, feed);
          addEventListener.call(connection, "message", gate);
          // The page must hear a feed's last messages before it hears of its end.
          for (const type of ["error", "close"]) {
            addEventListener.call(connection, type, (event) => {
              if (event instanceof MessageEvent) return;
              if (feed.loading && !frozen) passOn(connection, feed);
              feed.ended = true;
            });
          }
        }
        return connection;
      },
    });
  }

  // Server-sent events have names of their own.
  EventSource.prototype.addEventListener = function (type, ...rest) {
    addEventListener.call(this, type, gate);
    addEventListener.call(this, type, ...rest);
  };

  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (data) {
    send.call(this, data);
    const feed = feeds.get(this);
    if (feed && !frozen) {
      Object.assign(feed, { askedAt: now(), paused: false });
      queueMicrotask(() => passOn(this, feed));
    }
  };

  const open = () => [...feeds].filter(([connection, feed]) => connection.readyState <= connection.OPEN && !feed.ended).map(([, feed]) => feed);
  const isArriving = (feed) => feed.rendering || (feed.loading && hasDelivered(feed) && (feed.held.length > 0 || now() - feed.lastAt < QUIET_MS));
  // After a step, messages are waited for while they keep coming, but a live feed never ends.
  const isAnswering = (feed) => feed.messages && !feed.paused && now() - feed.releasedAt < LIVE_AFTER_MS;

  return {
    pending: () => ({
      silentFeeds: open().filter((feed) => !feed.messages || feed.awaited || (!feed.paused && now() - feed.askedAt < REPLY_MS)).length,
      greetingFeeds: open().filter((feed) => feed.messages && !hasDelivered(feed)).length,
      sinceMessage: open().some(isArriving) ? 0 : Math.min(1e6, ...open().filter(isAnswering).map((feed) => now() - feed.lastAt)),
    }),
    pause() {
      for (const feed of open().filter(hasDelivered)) Object.assign(feed, { loading: false, paused: true, awaited: false });
    },
    freeze() {
      frozen = true;
    },
    resume() {
      frozen = false;
      for (const [connection, feed] of feeds) {
        if (feed.delivered) Object.assign(feed, { loading: false, paused: false, releasedAt: now() });
        passOn(connection, feed);
      }
    },
  };
})()
