from django.urls import include, path

from decisionsite.accounts.views import joining, profile, workspaces

workspace_pages = [
    path("members/", workspaces.overview, name="workspace"),
    path("members/<int:membership_id>/role/", workspaces.change_role, name="change-role"),
    path("members/<int:membership_id>/remove/", workspaces.remove_member, name="remove-member"),
    path("invitations/", workspaces.invite, name="invite"),
    path("invitations/<int:invitation_id>/withdraw/", workspaces.withdraw_invitation, name="withdraw"),
    path("settings/", workspaces.save_settings, name="save-settings"),
    path("leave/", workspaces.leave, name="leave"),
    path("delete/", workspaces.delete, name="delete-workspace"),
]

app_name = "accounts"
urlpatterns = [
    path("join/<str:secret>/", joining.join, name="join"),
    path("reset/<uidb64>/<token>/", joining.reset_password, name="reset-password"),
    path("profile/", profile.profile, name="profile"),
    path("profile/tokens/<int:token_id>/revoke/", profile.revoke_token, name="revoke-token"),
    path("w/new/", workspaces.new_workspace, name="new-workspace"),
    path("w/<uuid:workspace_id>/", include(workspace_pages)),
]
