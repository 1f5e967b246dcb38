"""Server reflection, under both of its names. The library has only v1alpha, whose messages are the same as v1's."""

import grpc
from google.protobuf import descriptor_pb2, descriptor_pool
from grpc_reflection.v1alpha import reflection, reflection_pb2

_V1 = "grpc.reflection.v1.ServerReflection"


def _describe_v1() -> None:
    """Clients ask for the description of every service that is listed."""
    pool = descriptor_pool.Default()
    try:
        pool.FindServiceByName(_V1)
    except KeyError:
        file = descriptor_pb2.FileDescriptorProto.FromString(reflection_pb2.DESCRIPTOR.serialized_pb)
        file.name = "grpc/reflection/v1/reflection.proto"
        file.package = "grpc.reflection.v1"
        for field in (field for message in file.message_type for field in message.field if field.type_name):
            field.type_name = field.type_name.replace("v1alpha", "v1")
        for method in file.service[0].method:
            method.input_type = method.input_type.replace("v1alpha", "v1")
            method.output_type = method.output_type.replace("v1alpha", "v1")
        pool.Add(file)


def add_reflection(server: grpc.aio.Server, services: list[str]) -> None:
    """Lets clients list and describe these services."""
    _describe_v1()
    names = [reflection.SERVICE_NAME, _V1]
    servicer = reflection.aio.ReflectionServicer([*services, *names])
    handler = grpc.stream_stream_rpc_method_handler(
        servicer.ServerReflectionInfo,
        reflection_pb2.ServerReflectionRequest.FromString,
        reflection_pb2.ServerReflectionResponse.SerializeToString,
    )
    for name in names:
        server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(name, {"ServerReflectionInfo": handler})])
