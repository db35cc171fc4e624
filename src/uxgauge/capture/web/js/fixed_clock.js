// Makes the page's Date stand still at one moment. Timers and performance.now() run on.
(moment) => {
  const RealDate = Date;
  window.Date = new Proxy(RealDate, {
    construct: (target, values, kind) => Reflect.construct(target, values.length ? values : [moment], kind),
    apply: () => new RealDate(moment).toString(),
  });
  RealDate.now = () => moment;
}
