"""A lesson as a page, handled with only what the page offers."""

from itertools import cycle

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}


class Reader:
    def __init__(self, browser, link, device=LAPTOP, log_in=lambda page: None):
        """`browser` may be a context, for another tab in it."""
        context = browser if hasattr(browser, "pages") else browser.new_context(**device)
        self.page = context.new_page()
        self.page.set_default_timeout(120_000)
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.by_touch = device.get("has_touch", False)
        self._tap_places = cycle([0.15, 0.85])
        self.root = self.page.locator(".bj-page")
        self.onward = self.root.locator(".bj-onward")
        self.steps = self.root.locator(".bj-lesson-step")
        self.page.goto(link)
        log_in(self.page)
        self.settle()

    def settle(self):
        expect(self.onward).to_have_attribute("aria-disabled", "false", timeout=120_000)

    def press(self, name, within=None):
        if self.root.locator(".bj-choices").get_by_text(name, exact=True).count():
            self._push(self.root.get_by_text("Menu", exact=True))
        self._push((within or self.root).get_by_role("button", name=name, exact=True).last)

    def _push(self, button):
        if not self.by_touch:
            return button.click()
        # Two quick taps in one place are a double tap, which the page counts as one press.
        width, height = button.evaluate("button => [button.offsetWidth, button.offsetHeight]")
        button.tap(position={"x": next(self._tap_places) * width, "y": height / 2})

    def go_on(self, times=1):
        for _ in range(times):
            self.press("Continue")
            self.settle()

    def read_to_the_end(self, each_step=lambda step: None):
        each_step(self.steps.last)
        while self.onward.is_visible() and self.onward.text_content() == "Continue":
            self.go_on()
            each_step(self.steps.last)
        expect(self.root.locator(".bj-failure:not(:empty), .bj-asking")).to_have_count(0)

    def finish_the_quiz(self):
        """Gives any answer to each question, and returns the quiz."""
        quiz = self.root.locator(".bj-sheet")
        while "Your score is" not in quiz.text_content():
            for field in quiz.get_by_label("Your answer", exact=True).all():
                field.fill("20")
            self._push(quiz.locator(".bj-respond button").first)
            expect(quiz).not_to_have_attribute("data-shut", "")
        return quiz

    def turn_to(self, button, title):
        self.press(button)
        expect(self.root.locator("h1")).to_contain_text(title, timeout=30_000)
        self.settle()

    def reload(self):
        self.page.reload()
        self.settle()

    def close(self):
        self.page.context.close()
