from django.urls import URLPattern, URLResolver, include, path

from decisionsite.runs.views import checking, editor, files, home, managing, results

app_name = "runs"

one_file = [
    path("", files.download, name="file"),
    path("upload/", files.upload, name="upload"),
    path("remove/", files.remove, name="remove"),
    path("reread/", files.reread, name="reread"),
    path("mend/", files.mend, name="mend"),
    path("edit/", editor.edit, name="edit"),
]

one_run: list[URLPattern | URLResolver] = [
    path("", results.show, name="run"),
    path("progress/", results.progress, name="progress"),
    path("rows/<path:key>/", results.detail, name="detail"),
    path("submit/", checking.submit, name="submit"),
    path("cancel/", managing.cancel, name="cancel"),
    path("retry/", managing.retry, name="retry"),
    path("rerun/", managing.rerun, name="rerun"),
    path("next/", managing.next_step, name="next-step"),
    path("rename/", managing.rename, name="rename"),
    path("delete/", managing.delete, name="delete"),
    path("files/<slug:input_key>/", include(one_file)),
]

urlpatterns = [
    path("", home.start, name="start"),
    path("w/<uuid:workspace_id>/", home.home, name="home"),
    path("w/<uuid:workspace_id>/new/<slug:method_key>/", home.new, name="new"),
    path("w/<uuid:workspace_id>/new/<slug:method_key>/example/", home.example, name="example"),
    path("templates/<slug:method_key>/<slug:input_key>/", home.template, name="template"),
    path("runs/<uuid:run_id>/", include(one_run)),
]
