from rest_framework import serializers

from accounts.serializers import NameField, PasswordField
from api.fields import PlainSerializer


class AccountChangeSerializer(PlainSerializer):
    username = NameField(required=False)
    password = PasswordField(required=False)
    email = serializers.EmailField(required=False, allow_blank=True, max_length=254)
    current_password = PasswordField(
        required=False, help_text="A full account needs it to change its password or email."
    )


class DeletionSerializer(PlainSerializer):
    password = PasswordField(required=False)
