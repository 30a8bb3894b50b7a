"""A form that is sent twice, as by a double click, is handled once and answered alike twice.

Django masks the CSRF token afresh for each page, so two posts have the same body only if they
come from the same copy of a form, filled in the same way. A script may reuse one token, so only
a person's latest form is remembered: to ban, unban and ban again is three changes.
"""

import time
from collections.abc import Callable
from datetime import timedelta

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.crypto import salted_hmac

from api.database import give_back_connection
from staff.models import FormSubmission

REMEMBERED_FOR = timedelta(hours=1)
WAIT_SECONDS, POLL_SECONDS = 30, 0.1
STILL_RUNNING = "You have sent that form already, and it is still being handled. See History."


def handle_once(request: HttpRequest, handle: Callable[[], HttpResponse]) -> HttpResponse:
    if "csrfmiddlewaretoken" not in request.POST:
        return handle()
    FormSubmission.objects.filter(created_at__lt=timezone.now() - REMEMBERED_FOR).delete()
    sender = str(request.user.pk).replace("-", "")
    sent = f"{request.get_full_path()} {request.POST.urlencode()}"
    # The digest is keyed because the form may hold a password.
    digest = sender + salted_hmac(__name__, sent, algorithm="sha256").hexdigest()[:32]
    for _ in range(round(WAIT_SECONDS / POLL_SECONDS)):
        submission, is_first = FormSubmission.objects.get_or_create(digest=digest)
        if is_first:
            FormSubmission.objects.filter(digest__startswith=sender).exclude(next_url="").delete()
            return _handle_and_remember(request, handle, submission)
        if submission.next_url:
            for level, text in submission.messages:
                messages.add_message(request, level, text)
            return HttpResponseRedirect(submission.next_url)
        give_back_connection()
        time.sleep(POLL_SECONDS)
    messages.warning(request, STILL_RUNNING)
    return redirect("admin:index")


def _handle_and_remember(
    request: HttpRequest, handle: Callable[[], HttpResponse], submission: FormSubmission
) -> HttpResponse:
    """A form that is accepted ends in a redirect. Any other is forgotten, and can be sent again."""
    try:
        response = handle()
        if isinstance(response, HttpResponseRedirect):
            storage = messages.get_messages(request)
            submission.messages = [(message.level, str(message)) for message in storage]
            storage.used = False  # type: ignore[union-attr]  # Keeps them for the next page.
            submission.next_url = response.url
        return response
    finally:
        if submission.next_url:
            submission.save()
        else:
            submission.delete()
