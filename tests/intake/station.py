"""A broadcaster's server on loopback."""

from tests.media import make_media
from tests.web import Web


class Station(Web):
    def offer(self, path, *replies, live=False):
        """Successive requests get these bytes or statuses, the last for ever. Live ones state no length."""
        waiting = [reply.encode() if isinstance(reply, str) else reply for reply in replies]

        def answer(handler):
            reply = waiting.pop(0) if waiting[1:] else waiting[0]
            status, body = (reply, b"") if isinstance(reply, int) else (200, reply)
            handler.send_response(status)
            if not live:
                handler.send_header("Content-Length", len(body))
            handler.end_headers()
            handler.wfile.write(body)

        return self.serve(path, answer)


def hls_segments(folder, name, *tracks, kind="mpegts", **arguments):
    """Cuts a recording into name0.ts, name1.ts and so on, of about a second each, and returns all files."""
    options = {
        "hls_time": "1",
        "hls_list_size": "0",
        "hls_segment_type": kind,
        "hls_fmp4_init_filename": f"{name}.mp4",
        "hls_segment_filename": f"{folder}/{name}%d.ts",
    }
    make_media(folder / f"{name}.m3u8", *tracks, options=options, **arguments)
    return {f"/{file.name}": file.read_bytes() for file in folder.glob(f"{name}*")}


def playlist(name, numbers, ended=False):
    lines = ["#EXTM3U", "#EXT-X-TARGETDURATION:0", f"#EXT-X-MEDIA-SEQUENCE:{numbers[0]}"]
    lines += [f"#EXTINF:1.0,\n{name}{number}.ts?key=1" for number in numbers]
    return "\n".join([*lines, "#EXT-X-ENDLIST" if ended else ""])
