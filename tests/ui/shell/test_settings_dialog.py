"""The settings, as a form."""

from app.workbench import Workbench
from tests.support.desktop import analysed, settings_dialog, until
from tests.support.runs import skill


def test_the_settings_are_checked_saved_and_used(ollama, desktop, books, tmp_path):
    ollama.models.append({"name": "judge", "digest": "two", "size": 1})
    skill(tmp_path / "extra", "shared", "SHARED")

    async def scenario(window):
        await analysed(window, books)
        dialog = await settings_dialog(window)
        inputs = dialog.inputs
        assert "is not this computer" not in dialog.host_warning.message.text()
        dialog.host.setText("gpu-pc")
        assert "http://gpu-pc:11434 is not this computer" in dialog.host_warning.message.text()
        dialog.host.setText("gpu-pc:port")
        desktop.click(dialog.save_button)
        assert "not a valid Ollama address" in dialog.host_warning.message.text()
        dialog.host.clear()
        inputs["skill_paths"].setPlainText("extra")
        desktop.click(dialog.save_button)
        assert "not the whole path" in dialog.problem.text()

        inputs["skill_paths"].setPlainText(f' "{tmp_path / "extra"}"\n\n')
        inputs["synthesizer"].setCurrentIndex(inputs["synthesizer"].findText("judge"))
        inputs["threshold"].setValue(85)
        inputs["language"].setCurrentIndex(1)
        Workbench().change_settings(max_rounds=3)  # another process, meanwhile
        desktop.click(dialog.save_button)
        saved = Workbench().settings
        assert (saved.role_models, saved.threshold, saved.max_rounds) == ({"synthesizer": "judge"}, 0.85, 3)
        assert window.menus.actions["language_ko"].isChecked()
        await until(lambda: set(window.session.stale) == {"analyst_tax", "synthesizer"})

        ollama.calls.clear()
        desktop.click(window.page("analysis").banner.again_button)
        await window.session.run.wait()
        assert {(call.kind == "summary", call.body["model"]) for call in ollama.calls} == {
            (True, "judge"),
            (False, "scripted:latest"),
        }

    desktop.drive(scenario)
