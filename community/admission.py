"""Who may sign up, and under what name."""

from django.dispatch import receiver
from rest_framework.exceptions import NotFound, PermissionDenied

from accounts.names import checking_reserved, name_shape
from accounts.players import signing_up
from community import site
from leaderboards.clubs.invitations import invited_to
from leaderboards.models import Club


@receiver(signing_up)
def require_invitation(invite_code: str, **kwargs: object) -> None:
    if not site.current().invitation_only:
        return
    if not invite_code:
        raise PermissionDenied("New players need an invitation. Ask a club's member for its link.")
    try:
        invited_to(Club.objects.all(), invite_code)
    except NotFound:
        raise PermissionDenied("That invitation is not valid. Ask for a new link.") from None


@receiver(checking_reserved)
def is_the_sites_name(name: str, **kwargs: object) -> bool:
    return name_shape(name) == name_shape(site.current().name)
