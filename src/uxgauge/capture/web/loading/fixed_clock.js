// Makes the page's clock stand still at one moment. Timers and performance.now() run on.
(moment) => {
  const RealDate = Date;
  window.Date = new Proxy(RealDate, {
    construct: (target, values, kind) => Reflect.construct(target, values.length ? values : [moment], kind),
    apply: () => new RealDate(moment).toString(),
  });
  RealDate.now = () => moment;
  RealDate.prototype.constructor = Date;

  // Without an argument, a formatter asks the system for the time, not Date.
  const formatter = Intl.DateTimeFormat.prototype;
  const { formatToParts } = formatter;
  const boundFormat = Object.getOwnPropertyDescriptor(formatter, "format").get;
  formatter.formatToParts = function (date = moment) {
    return formatToParts.call(this, date);
  };
  Object.defineProperty(formatter, "format", {
    get() {
      const format = boundFormat.call(this);
      return (date = moment) => format(date);
    },
  });

  if (window.Temporal) {
    const { Now, Instant } = Temporal;
    Now.instant = () => Instant.fromEpochMilliseconds(moment);
    Now.zonedDateTimeISO = (zone = Now.timeZoneId()) => Now.instant().toZonedDateTimeISO(zone);
    for (const kind of ["DateTime", "Date", "Time"]) Now[`plain${kind}ISO`] = (zone) => Now.zonedDateTimeISO(zone)[`toPlain${kind}`]();
  }
}
