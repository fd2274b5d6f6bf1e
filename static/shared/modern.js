// Runs before any module, so it uses nothing that an old browser lacks.
//
// The feature test passes from Safari 15.4, Chrome 92 and Firefox 98. The other scripts use nothing that one of
// those lacks, and the styles no `:has()` or cascade layers. An older browser is told so, in one sentence.
(function () {
  const page = document.documentElement;
  if (!("HTMLDialogElement" in self && "SubmitEvent" in self && "at" in Array.prototype)) {
    page.className = "too-old";
    return;
  }

  // A full cache drops files one by one. If the table lost one and the laptop has been upgraded since, that file
  // is not to be had, and only a reload brings the new page.
  addEventListener("load", function () {
    if (!document.getElementById("screen") || page.hasAttribute("data-started")) return;
    fetch("/edition").then(function (reply) {
      if (reply.headers.get("Scorekeeper-Edition") !== page.getAttribute("data-edition")) location.reload();
    }, function () {});
  });
})();
