// Counts down the checkout's reservation.
const line = document.getElementById("time");
const end = Date.now() + 1000 * line.dataset.seconds;

const timer = setInterval(() => {
  const seconds = Math.ceil((end - Date.now()) / 1000);
  if (seconds > 0) {
    line.firstElementChild.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  } else {
    line.textContent = "Your reservation has run out. If you pay now and the item is gone, you get your money back.";
    clearInterval(timer);
  }
}, 250);
