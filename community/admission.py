"""Who may sign up, and under what name."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from rest_framework.exceptions import NotFound, PermissionDenied

from accounts.names import is_reserved, name_key, name_shape, validate_name
from community import site
from leaderboards.clubs.invitations import invited_to
from leaderboards.models import Club


def require_invitation(invite_code: str) -> None:
    if not site.current().invitation_only:
        return
    if not invite_code:
        raise PermissionDenied(
            _("New players need an invitation. Ask a club's member for its link.")
        )
    try:
        invited_to(Club.objects.all(), invite_code)
    except NotFound:
        raise PermissionDenied(_("That invitation is not valid. Ask for a new link.")) from None


def validate_new_name(name: str, *, current: str = "") -> None:
    """For any name but an operator's. A player may keep a name from before today's rules."""
    if name == current:
        return
    validate_name(name)
    if name_key(name) == name_key(current):
        return
    if is_reserved(name) or name_shape(name) == name_shape(site.current().name):
        raise ValidationError(
            _("That name is reserved, because it could pass for the site's staff.")
        )
