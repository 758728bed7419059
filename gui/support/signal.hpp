#pragma once

#include <QObject>
#include <QPointer>
#include <functional>
#include <vector>

namespace cellarium::gui {

/// A Qt signal that needs no moc, and so no generated sources. For the window's thread only.
template <class... Arguments>
class Signal {
public:
    /// The slot is called for as long as the receiver lives.
    void connect(QObject* receiver, std::function<void(Arguments...)> slot) {
        std::erase_if(connections_, [](const Connection& connection) { return !connection.receiver; });
        connections_.push_back({receiver, std::move(slot)});
    }

    void operator()(const Arguments&... arguments) const {
        const auto connections = connections_; // A slot may connect another.
        for (const Connection& connection : connections) {
            if (connection.receiver) {
                connection.slot(arguments...);
            }
        }
    }

private:
    struct Connection {
        QPointer<QObject> receiver;
        std::function<void(Arguments...)> slot;
    };
    std::vector<Connection> connections_;
};

} // namespace cellarium::gui
