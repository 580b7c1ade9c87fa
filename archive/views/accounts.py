"""Signing in, and one's own account."""

from django import forms
from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm, UserCreationForm
from django.contrib.auth.views import LoginView, LogoutView
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django.views.generic import RedirectView

from archive import accounts, rates
from archive.access import SignedInRequest, requires
from archive.models import Role, Token, User

SIGN_INS_PER_NAME = 10  # a minute
SIGN_INS_PER_ADDRESS = 30


class SignInForm(AuthenticationForm):
    def clean(self) -> dict[str, object]:
        assert self.request
        name = self.cleaned_data.get("username", "")
        if rates.exceeds("sign-in from", rates.visitor(self.request), SIGN_INS_PER_ADDRESS) or rates.exceeds(
            "sign-in as", name, SIGN_INS_PER_NAME
        ):
            raise forms.ValidationError("Too many attempts. Wait a minute, then try again.")
        return super().clean()


class FirstAdministratorForm(UserCreationForm):
    class Meta:
        model = User
        fields = ("username",)


class AddressForm(forms.ModelForm):
    class Meta:
        model = User
        fields = ("email",)
        labels = {"email": "E-mail address"}
        help_texts = {"email": "Alerts go here, if you ask for them by e-mail."}


class TokenForm(forms.Form):
    name = forms.CharField(label="What is it for?", max_length=100)


@login_not_required
@never_cache
def welcome(request: HttpRequest, key: str) -> HttpResponse:
    if not accounts.opens_welcome(key):
        raise Http404
    form = FirstAdministratorForm(request.POST or None, instance=User(role=Role.ADMINISTRATOR))
    if form.is_valid():
        login(request, form.save())
        return redirect("/")
    return render(request, "accounts/welcome.html", {"form": form})


@requires(Role.READER)
@never_cache
@rates.limited(per_minute=60)
def account(request: SignedInRequest) -> HttpResponse:
    user, secret = request.user, None
    posted = {request.POST.get("form"): request.POST}
    address = AddressForm(posted.get("address"), instance=user)
    password = PasswordChangeForm(user, posted.get("password"))
    password.fields["old_password"].widget.attrs.pop("autofocus")
    token = TokenForm(posted.get("token"))
    for form in (address, password):
        if form.is_valid():
            update_session_auth_hash(request, form.save())
            messages.success(request, "Saved.")
            return redirect("account")
    if token.is_valid():
        secret, token = Token.issue(user, token.cleaned_data["name"]), TokenForm()
    context = {"address": address, "password": password, "token": token, "secret": secret}
    return render(request, "accounts/account.html", context)


@requires(Role.READER)
@require_POST
def revoke_token(request: SignedInRequest, pk: int) -> HttpResponse:
    get_object_or_404(request.user.tokens, pk=pk).delete()
    messages.success(request, "The token no longer works.")
    return redirect("account")


urlpatterns = [
    path(
        "login/", LoginView.as_view(form_class=SignInForm, template_name="accounts/login.html"), name="login"
    ),
    # The admin's own form would be a way around the limit on attempts.
    path("admin/login/", login_not_required(RedirectView.as_view(pattern_name="login", query_string=True))),
    path("logout/", login_not_required(LogoutView.as_view()), name="logout"),
    path("welcome/<str:key>/", welcome, name="welcome"),
    path("account/", account, name="account"),
    path("account/tokens/<int:pk>/revoke/", revoke_token, name="revoke-token"),
]
