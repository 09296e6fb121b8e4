// The service worker that Android needs for a notification. It handles no request.
addEventListener("notificationclick", (event) => {
  const { clients } = self;
  const address = event.notification.data;
  event.notification.close();
  event.waitUntil(
    clients
      .matchAll({ includeUncontrolled: true })
      .then((pages) => pages.find(({ url }) => url === address)?.focus() ?? clients.openWindow(address)),
  );
});
