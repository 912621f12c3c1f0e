"""Sends a message between two endpoints of libfabric's first provider that can reach other nodes.

It needs only the standard library. An MPI's environment has libfabric without fi_pingpong, and
most of libfabric's functions are inline. So they are called here through the tables in each
object, whose layout is a part of the ABI.
"""

import ctypes
import json
import os
import sys
import time
from ctypes import POINTER, Structure, byref, c_char_p, c_int, c_size_t, c_uint64, c_void_p

API = 1 << 16 | 9
SIZE, SECONDS = 65536, 20
MSG, TAGGED, RECV, SEND, REMOTE_COMM = 1 << 1, 1 << 3, 1 << 10, 1 << 11, 1 << 52
CONTEXT_MODES = 1 << 59 | 1 << 52
MR_MODES = 1 << 2 | 1 << 4 | 1 << 5 | 1 << 6
"""FI_MR_LOCAL, FI_MR_VIRT_ADDR, FI_MR_ALLOCATED and FI_MR_PROV_KEY."""
EP_RDM, ENABLE, CQ_FORMAT_CONTEXT = 3, 6, 1
EAGAIN, EAVAIL = 11, 259
# For each function: which word of its object points to the table, and its place in that.
FUNCTIONS = {
    "bind": (2, 2),
    "control": (2, 3),
    "domain": (3, 1),
    "av_open": (3, 1),
    "cq_open": (3, 2),
    "endpoint": (3, 3),
    "mr_reg": (4, 1),
    "getname": (4, 2),
    "recv": (5, 1),
    "send": (5, 4),
    "av_insert": (3, 1),
    "cq_read": (3, 1),
    "cq_readerr": (3, 3),
}


class DomainAttr(Structure):
    _fields_ = (("domain", c_void_p), ("name", c_char_p), ("_", c_int * 5), ("mr_mode", c_int))


class FabricAttr(Structure):
    _fields_ = (("fabric", c_void_p), ("name", c_char_p), ("prov_name", c_char_p))


class Info(Structure):
    _fields_ = (
        *(("next", c_void_p), ("caps", c_uint64), ("mode", c_uint64), ("_", c_void_p * 8)),
        ("ep_type", POINTER(c_int)),
        ("domain_attr", POINTER(DomainAttr)),
        ("fabric_attr", POINTER(FabricAttr)),
    )


def answer(**values: object) -> None:
    print("\nanswer", json.dumps(values), flush=True)


def words(address: int) -> "ctypes._Pointer[c_size_t]":
    return ctypes.cast(address, POINTER(c_size_t))


class Libfabric:
    def __init__(self, path: str) -> None:
        self.library = ctypes.CDLL(path)
        self.library.fi_dupinfo.restype = POINTER(Info)
        self.library.fi_strerror.restype = c_char_p

    def checked(self, name: str, status: int) -> int:
        if status < 0:
            raise OSError(f"fi_{name}: {self.library.fi_strerror(-status).decode()}")
        return status

    def call(self, name: str, fid: int, *arguments: object) -> int:
        table, place = FUNCTIONS[name]
        function = ctypes.CFUNCTYPE(c_int)(words(words(fid)[table])[place])
        passed = (c_size_t(value) if isinstance(value, int) else value for value in arguments)
        return int(function(c_void_p(fid), *passed))

    def do(self, name: str, fid: int, *arguments: object) -> None:
        self.checked(name, self.call(name, fid, *arguments))

    def open(self, name: str, parent: int, *arguments: object) -> int:
        self.do(name, parent, *arguments, byref(fid := c_size_t()), None)
        return fid.value

    def first_provider(self) -> "ctypes._Pointer[Info]":
        """What an MPI asks for: reliable, tagged messages to other nodes."""
        hints, info = self.library.fi_dupinfo(None), POINTER(Info)()
        hints[0].caps, hints[0].mode = MSG | TAGGED | REMOTE_COMM, CONTEXT_MODES
        hints[0].ep_type[0], hints[0].domain_attr[0].mr_mode = EP_RDM, MR_MODES
        self.checked(
            "getinfo", self.library.fi_getinfo(API, None, None, c_uint64(), hints, byref(info))
        )
        return info

    def transfer(self, info: "ctypes._Pointer[Info]") -> None:
        opened = self.library.fi_fabric(info[0].fabric_attr, byref(fabric := c_size_t()), None)
        self.checked("fabric", opened)
        domain = self.open("domain", fabric.value, info)
        table = self.open("av_open", domain, (c_uint64 * 8)())
        queue = self.open("cq_open", domain, (c_uint64 * 8)(0, 0, CQ_FORMAT_CONTEXT))
        sender, receiver = (self.open("endpoint", domain, info) for _ in range(2))
        for endpoint in (sender, receiver):
            self.do("bind", endpoint, table, 0)
            self.do("bind", endpoint, queue, SEND | RECV)
            self.do("control", endpoint, ENABLE, None)
            name, peer = ctypes.create_string_buffer(1024), c_size_t()
            self.do("getname", endpoint, name, byref(c_size_t(len(name))))
            self.do("av_insert", table, name, 1, byref(peer), 0, None)
        message = os.urandom(SIZE)
        buffer = ctypes.create_string_buffer(message, 2 * SIZE)
        descriptor = words(self.open("mr_reg", domain, buffer, 2 * SIZE, SEND | RECV, 0, 1, 0))[3]
        contexts = [(c_void_p * 8)() for _ in range(2)]
        waiting = [
            ("recv", receiver, byref(buffer, SIZE), SIZE, descriptor, -1, contexts[0]),
            ("send", sender, buffer, SIZE, descriptor, peer.value, contexts[1]),
        ]
        completed, deadline = 0, time.monotonic() + SECONDS
        while completed < 2:
            if waiting and (status := self.call(*waiting[0])) != -EAGAIN:
                self.checked(waiting.pop(0)[0], status)
            completed += self.completions(queue)
            if time.monotonic() > deadline:
                raise OSError(f"the message did not arrive in {SECONDS} s")
        if buffer.raw[SIZE:] != message:
            raise OSError("the message arrived changed")

    def completions(self, queue: int) -> int:
        entry = (c_int * 32)()
        if (status := self.call("cq_read", queue, entry, 1)) == -EAVAIL:
            self.call("cq_readerr", queue, entry, 0)
            status = -entry[14]  # fi_cq_err_entry.err
        return 0 if status == -EAGAIN else self.checked("cq_read", status)


def main(path: str) -> None:
    libfabric = Libfabric(path)
    answer(loaded=True)
    info = libfabric.first_provider()
    provider, domain = info[0].fabric_attr[0].prov_name, info[0].domain_attr[0].name
    answer(provider=os.fsdecode(provider), domain=os.fsdecode(domain))
    libfabric.transfer(info)
    answer(transferred=True)


if __name__ == "__main__":
    try:
        main(sys.argv[1])
    except (OSError, AttributeError) as error:
        answer(error=str(error))
    # The endpoints are still open, and a provider's exit handler may wait for them.
    os._exit(0)
