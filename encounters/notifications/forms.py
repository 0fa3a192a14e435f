from base64 import urlsafe_b64decode

from cryptography.hazmat.primitives.asymmetric.ec import SECP256R1, EllipticCurvePublicKey
from django import forms
from django.utils.translation import gettext_lazy as _

from encounters.models.notifications import MAX_ADDRESS_LENGTH
from encounters.notifications import outbound


class SubscriptionForm(forms.Form):
    """As a browser's PushSubscription gives it."""

    endpoint = forms.RegexField(rf"\A{outbound.PUSH_SERVICE.pattern}\Z", max_length=MAX_ADDRESS_LENGTH)
    p256dh = forms.RegexField(r"\A[A-Za-z0-9_-]{87}=?\Z")
    auth = forms.RegexField(r"\A[A-Za-z0-9_-]{22}(==)?\Z")

    def clean_p256dh(self) -> str:
        key: str = self.cleaned_data["p256dh"]
        try:
            EllipticCurvePublicKey.from_encoded_point(SECP256R1(), urlsafe_b64decode(f"{key}=="))
        except ValueError:
            raise forms.ValidationError(_("This browser’s key cannot be used.")) from None
        return key


class WebhookForm(forms.Form):
    address = forms.RegexField(
        rf"\A{outbound.DISCORD_WEBHOOK.pattern}\Z",
        label=_("Webhook URL"),
        max_length=MAX_ADDRESS_LENGTH,
        strip=True,
        # It is never sent back, even with a mistake in it.
        widget=forms.PasswordInput({"autocomplete": "off"}),
        help_text=_("In Discord: the channel’s settings, Integrations, Webhooks, Copy Webhook URL."),
        error_messages={
            "invalid": _("A Discord webhook’s address starts with https://discord.com/api/webhooks/.")
        },
    )
