"""Administrators add people and set their roles."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.forms import SetPasswordForm, UserCreationForm
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path

from archive.access import SignedInRequest, requires
from archive.models import Role, User

ROLE_HELP = "Readers search, watch and cite. Editors also correct. Administrators also run the archive."


class NewUserForm(UserCreationForm):
    class Meta:
        model = User
        fields = ("username", "email", "role")
        labels = {"email": "E-mail address"}
        help_texts = {"role": ROLE_HELP, "username": ""}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].widget.attrs.pop("autofocus")


class UserForm(forms.ModelForm):
    class Meta:
        model = User
        fields = ("email", "role", "is_active")
        labels = {"email": "E-mail address", "is_active": "May sign in"}
        help_texts = {"role": ROLE_HELP, "is_active": "Their corrections keep their name either way."}

    def keep_access(self) -> None:
        """Administrators cannot lock themselves out, so one always remains."""
        for name in ("role", "is_active"):
            self.fields[name].disabled = True
            self.fields[name].help_text = "Only another administrator can change this for you."


@requires(Role.ADMINISTRATOR)
def users(request: SignedInRequest) -> HttpResponse:
    form = NewUserForm(request.POST or None)
    if form.is_valid():
        messages.success(request, f"{form.save()} can sign in now.")
        return redirect("users")
    page = Paginator(User.objects.order_by("username"), 100).get_page(request.GET.get("page"))
    return render(request, "accounts/users.html", {"form": form, "page": page})


@requires(Role.ADMINISTRATOR)
def user(request: SignedInRequest, pk: int) -> HttpResponse:
    person = get_object_or_404(User, pk=pk)
    posted = {request.POST.get("form"): request.POST}
    details = UserForm(posted.get("details"), instance=person)
    password = SetPasswordForm(person, posted.get("password"))
    if person == request.user:
        details.keep_access()
    for form in (details, password):
        if form.is_valid():
            messages.success(request, f"Saved {form.save()}.")
            if person == request.user:
                update_session_auth_hash(request, person)
            return redirect("users")
    return render(request, "accounts/user.html", {"person": person, "details": details, "password": password})


urlpatterns = [path("users/", users, name="users"), path("users/<int:pk>/", user, name="user")]
