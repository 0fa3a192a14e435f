from typing import Any

from django import forms
from django.contrib.auth import password_validation
from django.contrib.auth.forms import AuthenticationForm, UsernameField
from django.contrib.auth.models import User
from django.utils.translation import gettext_lazy as _

from tabletop.accounts import people
from tabletop.accounts.models import SignInLink


def password_input(autocomplete: str) -> forms.PasswordInput:
    return forms.PasswordInput(attrs={"autocomplete": autocomplete})


class SignInForm(AuthenticationForm):
    username = UsernameField(label=_("Name"), widget=forms.TextInput(attrs={"autofocus": True}))
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("That name and password do not match an active account."),
    }

    def clean_username(self) -> str:
        typed: str = self.cleaned_data["username"]
        user = people.named(typed)
        return user.username if user else typed


class AccountForm(forms.Form):
    """A GM's name and password, for a new account or an existing one."""

    username = UsernameField(label=_("Name"), max_length=40, help_text=_("You sign in with it."))
    current_password = forms.CharField(
        label=_("Current password"), strip=False, widget=password_input("current-password")
    )
    password = forms.CharField(
        label=_("New password"),
        strip=False,
        widget=password_input("new-password"),
        help_text=_("At least 8 characters."),
        validators=[password_validation.validate_password],
    )
    password_again = forms.CharField(
        label=_("New password, again"), strip=False, required=False, widget=password_input("new-password")
    )

    def __init__(self, data: Any, *, user: User, ask_current: bool = False) -> None:
        super().__init__(data, initial={"username": people.shown_name(user)})
        self.user = user
        if not ask_current:
            del self.fields["current_password"]
        if user.pk:
            self.fields["password"].required = False
            self.fields["password"].help_text = _(
                "At least 8 characters. Leave it empty to change only the name."
            )

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if people.named(name) not in (None, self.user):
            raise forms.ValidationError(_("Another GM has this name."))
        return name

    def clean_current_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["current_password"]):
            raise forms.ValidationError(_("This is not your current password."))

    def clean_password_again(self) -> None:
        if (
            "password" in self.cleaned_data
            and self.cleaned_data["password"] != self.cleaned_data["password_again"]
        ):
            raise forms.ValidationError(_("The two passwords differ."))

    def save(self) -> User:
        self.user.username = self.cleaned_data["username"]
        if password := self.cleaned_data["password"]:
            self.user.set_password(password)
        self.user.save()
        if password:
            # Old links may still sit in a terminal or a log.
            SignInLink.objects.filter(user=self.user).delete()
        return self.user


class InvitationForm(forms.Form):
    guest = forms.CharField(
        label=_("Who is it for?"),
        max_length=40,
        help_text=_("A reminder for you. They choose their own name."),
    )
